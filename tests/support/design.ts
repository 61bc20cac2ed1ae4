import { button, group } from './controls';

export const openPage = (page, name) => page.getByRole('link', { name, exact: true }).first().click();

export async function addCheck(page, number, formula, message) {
  await button(page, 'Add a check').click();
  await group(page, `Check ${number}`).getByLabel('Must be true').fill(formula);
  await group(page, `Check ${number}`).getByLabel('Message').fill(message);
}
