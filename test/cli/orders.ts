export const exchanges = [{ name: 'orders', type: 'topic' as const }];
export const billing = { name: 'billing', bindings: [{ exchange: 'orders', key: 'order.*' }] };
