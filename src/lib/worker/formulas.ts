export const formulasApi = {};
