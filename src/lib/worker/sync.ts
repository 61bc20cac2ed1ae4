export const syncApi = {};
