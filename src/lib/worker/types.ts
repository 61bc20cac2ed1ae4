export const typesApi = {};
