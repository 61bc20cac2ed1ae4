export const chartsApi = {};
