import { defineAnalyzer, isUnknown } from 'topoplan/analyzer';

export default defineAnalyzer({
  name: 'house',
  rules: {
    'world-writable': {
      level: 'mandatory',
      types: ['local_file'],
      check({ after }) {
        // What is unknown now is checked again once it is known.
        if (!after || isUnknown(after.file_permission)) return;
        if (/[2367]$/.test(after.file_permission)) {
          return { property: 'file_permission', reason: 'Anyone could write to this file.' };
        }
      },
    },
    'many-deletions': {
      level: 'advisory',
      checkDeployment({ resources }) {
        const { length } = resources.filter(({ action }) => action === 'delete');
        if (length > 1) return `This deletes ${length} resources.`;
      },
    },
  },
});
