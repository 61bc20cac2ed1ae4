export const historyApi = {};
