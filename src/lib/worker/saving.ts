export const savingApi = {};
