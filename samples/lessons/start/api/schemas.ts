export const deliveryNote = { type: 'string', maxLength: 200 };
