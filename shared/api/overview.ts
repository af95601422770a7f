export const overviewRequests = {};
