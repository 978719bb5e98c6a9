/** electron-vite gives the file's path at run time. */
declare module '*?asset' {
  const path: string;
  export default path;
}
