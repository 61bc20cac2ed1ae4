export const servicesApi = {};
