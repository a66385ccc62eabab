import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['theme/live-module.js', 'src'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ['tests/*', 'site/*', 'lab/*'], languageOptions: { globals: globals.node } },
  { files: ['theme/*.js'], languageOptions: { sourceType: 'script' } },
  {
    files: ['theme/live.js'],
    languageOptions: { globals: { hljs: 'readonly', markCudaWords: 'readonly' } },
  },
  {
    files: ['theme/lab.js'],
    languageOptions: { globals: { element: 'readonly', path_to_root: 'readonly' } },
  },
  { files: ['lab/**'], languageOptions: { globals: { RELEASE: 'readonly' } } },
  { files: ['theme/search.js'], languageOptions: { globals: { elasticlunr: 'readonly' } } },
];
