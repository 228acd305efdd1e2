// Made by `pnpm codegen` from the API's schema.
export const getInvoice = (id: string) => fetch(`/invoices/${id}`);
