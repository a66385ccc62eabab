// All of the tests in one process, so that they share one browser.
import { after } from 'node:test';
import './engines.js';
import './layout.js';
import './pages.js';
import './playground.js';
import './search.js';
import { close } from './site.js';

after(close);
