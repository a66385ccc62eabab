// What the theme's scripts find on a page: mdBook's highlighter, and the compiled live figures.
declare const hljs: { highlight(language: string, code: string): { value: string } };
declare var liveModule: string | undefined;
declare const elasticlunr: {
  Index: { prototype: { search(query: string, options: object): unknown[] } };
};
declare var lab: { version: string; megabytes: number } | undefined;
declare const path_to_root: string;
