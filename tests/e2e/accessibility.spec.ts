import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { cell, startLoad, status, test } from '../support/app';
import { button } from '../support/controls';
import { startLoadbook } from '../support/servers';

const PAGES = [
  'Rates',
  'Currency rates',
  'Runs',
  'Schedules',
  'Rejected rows',
  'Saved exports',
  'Sync',
  'Object types',
  'Library',
  'Secrets',
  'Connection',
  'Storage and backup'
];

/** The rules that the page seriously breaks, each with the first element that does. */
async function serious(page) {
  await expect(page.getByText('Loading…')).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

async function openLoaded(page, started, check) {
  await page.goto((await started(startLoadbook())).address);
  await button(page, 'Try with sample data').waitFor();
  await check?.('Welcome');
  await button(page, 'Try with sample data').click();
  await startLoad(page, '2025-01-10', '2025-01-11');
  await expect(status(page)).toContainText('Succeeded');
}

test('axe finds nothing serious on any page', async ({ page, started }) => {
  const check = async (name) => expect.soft(await serious(page), name).toEqual([]);
  const visit = async (link, name) => {
    const before = await page.title();
    await link.click();
    await expect(page).not.toHaveTitle(before);
    await page.getByRole('heading', { level: 1 }).waitFor();
    await check(name);
  };
  await openLoaded(page, started, check);
  await button(page, /Refresh daily/).click();
  await check('Notebook');
  await visit(page.getByRole('link', { name: 'Details' }), 'Run');
  for (const name of PAGES) {
    await visit(page.getByRole('navigation').getByRole('link', { name, exact: true }), name);
    if (name === 'Object types')
      await visit(page.getByRole('main').getByRole('link', { name: 'Currency rate load' }).first(), 'Type');
  }
});

test('axe finds nothing serious in the dark, in the forms, the diagram and the gallery', async ({ page, started }) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  await openLoaded(page, started, undefined);
  await button(page, 'Notebook settings').click();
  for (const name of [
    'Request data',
    'Read the reply',
    'Process the reply',
    'Save',
    'Another day to load?',
    'Increase the date'
  ]) {
    await button(cell(page, name), 'Edit').click();
  }
  await cell(page, 'Increase the date').getByRole('textbox', { name: 'Formula', exact: true }).waitFor();
  expect.soft(await serious(page), 'Forms').toEqual([]);
  await button(page, 'Diagram').click();
  await page.getByRole('application').waitFor();
  expect.soft(await serious(page), 'Diagram').toEqual([]);
  await button(page, 'New notebook').click();
  expect.soft(await serious(page), 'Gallery').toEqual([]);
});

test('the focus follows a change of page, and outlives its control', async ({ page, started }) => {
  const { keyboard } = page;
  await openLoaded(page, started, undefined);
  await button(page, 'Add a cell').press('Enter');
  await expect(button(page, 'Request')).toBeFocused();
  await keyboard.press('ArrowUp');
  await expect(page.getByRole('dialog').getByRole('button').last()).toBeFocused();
  await keyboard.press('Escape');
  await keyboard.press('?');
  await button(page.getByRole('dialog', { name: 'Keyboard shortcuts' }), 'Close').press('Enter');

  await page.getByRole('link', { name: 'Details' }).press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
  await button(page, 'Undo this load…').press('Enter');
  await expect(button(page, 'Undo this load')).toBeEnabled();
  await button(page, 'Undo this load').press('Enter');
  await expect(page.getByRole('link', { name: 'Open the notebook' })).toBeFocused();

  await page.getByRole('link', { name: 'Storage and backup' }).press('Enter');
  await Promise.all([page.waitForEvent('download'), button(page, 'Back up now').press('Enter')]);
  await expect(button(page, 'Back up now')).toBeFocused();
  await button(page, 'Skip to the content').press('Enter');
  await expect(page.getByRole('main')).toBeFocused();
});
