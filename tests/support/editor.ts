import { readFile } from 'node:fs/promises';
import { cell } from './app';

export const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
export const textbox = (within, name) => within.getByRole('textbox', { name, exact: true });

export async function newNotebook(page, name) {
  await button(page, 'New notebook').click();
  await page.getByRole('dialog').getByLabel('Name').fill(name);
  await button(page, 'Create an empty notebook').click();
  await page.getByText('An empty notebook').waitFor();
}

/** Adds a cell at the end, names it, and gives it with its form open. */
export async function addCell(page, kind, name) {
  await button(page, 'Add a cell').click();
  await button(page.getByRole('dialog', { name: 'Add a cell' }), kind).click();
  await cell(page, kind).getByLabel('Cell title').fill(name);
  return cell(page, name);
}

export async function fromMenu(page, menu, item) {
  await menu.click();
  await page.getByRole('menuitem', { name: item }).click();
}

export const cellAction = (page, name, item) => fromMenu(page, button(cell(page, name), 'Cell actions'), item);
export const notebookAction = (page, item) => fromMenu(page, button(page, 'Notebook actions'), item);

export async function exportNotebook(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), notebookAction(page, 'Export as a file')]);
  return readFile(await download.path(), 'utf8');
}

export async function dropFile(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text]
  );
  await page.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

/** Drags one of a stage's ways to another stage on the diagram. Both must be on the screen. */
export async function connect(page, from, way, to) {
  const node = (id) => page.locator(`.svelte-flow__node[data-id="${id}"]`);
  await node(from).locator(`.svelte-flow__handle.${way}`).hover();
  await page.mouse.down();
  const { x, y, width, height } = await node(to).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 4 });
  await page.mouse.up();
}
