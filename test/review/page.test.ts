import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { cardOf, detailsOn, labelsOn, useBrowser } from './browser.js';
import { largeScene, secret, smallScene } from './scenes.js';

describeWith(['random', 'tls', 'chromium'], 'a plan as a page', () => {
  const open = useBrowser();

  it('draws a small plan, and is used by mouse and by keyboard', async () => {
    const project = await smallScene();
    const page = await open(project, 'the.plan');
    expect(project.read('page.html')).not.toContain(secret);
    expect(await page.locator('header').innerText()).toContain('Denied by policy');

    const styleOf = (selector: string, name: string): Promise<string> =>
      page.evaluate(`getComputedStyle(document.querySelector('${selector}')).${name}`);
    const fates = ['delete', 'replace', 'create', 'unchanged'];
    const fills = await Promise.all(fates.map((it) => styleOf(`.card.${it}`, 'backgroundColor')));
    expect(new Set(fills).size).toBe(4);
    expect(await page.locator('.legend button').count()).toBe(5);
    const [frame, site] = [
      await cardOf(page, 'machine').locator('..').boundingBox(),
      await cardOf(page, 'site').boundingBox(),
    ];
    expect(site?.x).toBeGreaterThan(frame?.x ?? Infinity);
    expect((site?.y ?? Infinity) - (frame?.y ?? 0)).toBeLessThan(frame?.height ?? 0);

    await cardOf(page, 'database').click();
    expect(await detailsOn(page)).toContain('keepers.engine: "15" -> "16"');
    expect(await detailsOn(page)).toContain('No: </script><img src=x onerror=alert(1)>');
    expect(await page.locator('img, a').count()).toBe(0);

    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    expect(await detailsOn(page)).toMatch(/random_id.cache.*\(sensitive value\).*It has no limit/s);
    await page.keyboard.press('Escape');
    expect(await detailsOn(page)).toMatch(/^Overview/);
    await page.keyboard.type('/legacy');
    expect(await labelsOn(page)).toEqual(['legacy']);
    await page.getByRole('searchbox').fill('');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    expect(await labelsOn(page)).toEqual(['machine', 'server', 'site', 'database']);

    const light = await styleOf('body', 'backgroundColor');
    await page.getByRole('button', { name: 'Light or dark' }).click();
    const dark = await styleOf('body', 'backgroundColor');
    const other = await open(project, 'the.plan', {
      colorScheme: 'dark',
      viewport: { width: 380, height: 700 },
    });
    expect([
      light,
      await other.evaluate('getComputedStyle(document.body).backgroundColor'),
    ]).toEqual(['rgb(255, 255, 255)', dark]);
    expect(dark).not.toBe(light);
    expect(await other.evaluate('document.documentElement.scrollWidth')).toBe(380);
  });

  it('folds 2,000 resources, and shows apps by clusters', async () => {
    const page = await open(await largeScene(), 'the.plan');
    const labels = await labelsOn(page);
    expect(labels).toHaveLength(20);
    expect(labels).toEqual(expect.arrayContaining(['legacy', 'core', 'record_…', 'shop_1']));
    expect(await page.locator('*').count()).toBeLessThan(1000);

    await cardOf(page, 'shop_1').click();
    expect(await detailsOn(page)).toMatch(/and 29 alike.*keepers.v: "1" -> "2"/s);
    await page.getByRole('searchbox').fill('record_277');
    expect(await labelsOn(page)).toEqual(['record_277']);
    await page.getByRole('searchbox').fill('');

    await page.getByRole('button', { name: 'Clusters', exact: true }).click();
    const rows = async (): Promise<string[]> =>
      (await page.getByRole('row').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
    expect(await rows()).toEqual([
      'Cluster mesh metrics shop',
      'acme+edge-1 and 29 alike ·150 ·90 ±270',
      'acme+edge-41 and 59 alike +300 +180 +540',
      'acme+edge-31 and 9 alike ·50 ·30 ·90',
    ]);
    await page.getByRole('combobox').selectOption('acme+edge-7');
    expect((await rows()).slice(1)).toEqual(['acme+edge-7 ·5 ·3 ±9']);
  });
});
