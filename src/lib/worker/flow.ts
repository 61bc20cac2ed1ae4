export const flowApi = {};
