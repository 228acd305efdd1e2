declare module 'virtual:export-template' {
  /** The address of the app built as a single file. */
  const address: string;
  export default address;
}
