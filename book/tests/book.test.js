// All of the tests in one process, so that they share one browser.
import { after } from 'node:test';
import './editor.js';
import './engines.js';
import './keyboard.js';
import './layout.js';
import './pages.js';
import './playground.js';
import './search.js';
import './verdicts.js';
import { close } from './site.js';

after(close);
