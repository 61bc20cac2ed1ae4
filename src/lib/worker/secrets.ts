export const secretsApi = {};
