import { pathToFileURL } from 'node:url';
import {
  chromium as launcher,
  type Browser,
  type BrowserContextOptions,
  type Page,
} from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { chromium } from '../support/programs.js';
import type { Project } from '../support/project.js';

type Open = (project: Project, file: string, options?: BrowserContextOptions) => Promise<Page>;

/** Opens `show FILE --format html`. A request, a dialog or an error on the page fails the test. */
export function useBrowser(): Open {
  let browser: Browser;
  beforeAll(async () => {
    // Playwright's own flags switch off updates, syncing and background requests.
    browser = await launcher.launch({ executablePath: chromium, args: ['--disable-quic'] });
  });
  afterAll(() => browser.close());
  return async (project, file, options) => {
    project.write('page.html', await project.must('show', file, '--format', 'html'));
    const url = pathToFileURL(project.path('page.html')).href;
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, ...options });
    const faults: string[] = [];
    page.on('request', (request) => request.url() === url || faults.push(request.url()));
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('dialog', (dialog) => faults.push(dialog.message()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

export const labelsOn = (page: Page): Promise<string[]> =>
  page.locator('.card .label').allTextContents();

export const cardOf = (page: Page, label: string) =>
  page.locator('.card').filter({ has: page.getByText(label, { exact: true }) });

export const detailsOn = (page: Page): Promise<string> =>
  page.getByRole('complementary').innerText();
