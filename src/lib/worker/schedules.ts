export const schedulesApi = {};
