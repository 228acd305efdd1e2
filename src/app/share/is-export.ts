/** Whether this page is an exported file, which can fetch nothing. */
export const IS_EXPORT = import.meta.env.MODE === 'export';
