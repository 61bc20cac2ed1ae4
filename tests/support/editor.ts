import { cell } from './app';
import { button, downloaded, fromMenu } from './controls';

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

export const cellAction = (page, name, item) => fromMenu(page, button(cell(page, name), 'Cell actions'), item);
export const notebookAction = (page, item) => fromMenu(page, button(page, 'Notebook actions'), item);

export async function exportNotebook(page) {
  return (await downloaded(page, () => notebookAction(page, 'Export as a file'))).text;
}

export const dropFile = (page, name, text) => dropFiles(page.getByRole('main'), { [name]: text });

/** `files` holds texts or bytes by name. */
export async function dropFiles(target, files) {
  const dataTransfer = await target.page().evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries<string | Uint8Array<ArrayBuffer>>(files))
      transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await target.dispatchEvent('drop', { dataTransfer });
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
