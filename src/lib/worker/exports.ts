export const exportsApi = {};
