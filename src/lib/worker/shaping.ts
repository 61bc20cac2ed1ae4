export const shapingApi = {};
