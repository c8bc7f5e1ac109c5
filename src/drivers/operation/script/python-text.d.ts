/** The bundler and the test runner both give the text of a file that is imported so. */
declare module '*.py?raw' {
  const text: string;
  // oxlint-disable-next-line import/no-default-export
  export default text;
}
