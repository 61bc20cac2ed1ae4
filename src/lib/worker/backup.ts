export const backupApi = {};
