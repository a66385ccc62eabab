// pack.js writes this into the page's and the worker's scripts.
declare const RELEASE: {
  archives: { name: string; bytes: number }[];
  chapters: string[];
  pages: string[];
};
