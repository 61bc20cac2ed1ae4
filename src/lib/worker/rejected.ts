export const rejectedApi = {};
