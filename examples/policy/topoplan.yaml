analyzers: [baseline, ./policy/house.mjs]
waivers:
  - { rule: house/world-writable, address: guestbook, reason: anyone may sign it }
