export const sourcesApi = {};
