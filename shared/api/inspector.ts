export const inspectorRequests = {};
