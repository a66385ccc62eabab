import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inBrowser } from './site.js';

/**
 * The addresses that mdBook lists for each query.
 * @param {import('playwright-core').Page} page
 */
async function searcher(page) {
  await page.goto('index.html');
  await page.keyboard.press('/');
  /** @param {string} query */
  return async (query) => {
    await page.locator('#mdbook-searchbar:focus').fill(query);
    await page.keyboard.press('End');
    const header = page.locator('#mdbook-searchresults-header');
    await header.filter({ hasText: `'${query}'` }).waitFor();
    return page
      .locator('#mdbook-searchresults a')
      .evaluateAll((all) => all.map((a) => (a.getAttribute('href') ?? '').replace(/\?[^#]*/, '')));
  };
}

const queries = [
  ['an illegal memory access was encountered', 'errors.html#cudaerrorillegaladdress'],
  ['CUDA error: an illegal memory access was encountered', 'errors.html#cudaerrorillegaladdress'],
  ['cudaMemcpy3D returned cudaErrorInvalidValue', 'errors.html#cudaerrorinvalidvalue'],
  [
    'CUDA error at vol.cu:142 code=1(cudaErrorInvalidValue) "cudaMalloc3DArray(&d_vol, &desc, size)"',
    'errors.html#cudaerrorinvalidvalue',
  ],
  ['GPUassert: invalid pitch argument main.cu 88', 'errors.html#cudaerrorinvalidpitchvalue'],
  ['invalid channel descriptor', 'errors.html#cudaerrorinvalidchanneldescriptor'],
  ['invalid configuration argument', 'errors.html#cudaerrorinvalidconfiguration'],
  ['cudaErrorInvalidNormSetting', 'errors.html#cudaerrorinvalidnormsetting'],
  ['linear filtering not supported for non-float type', 'errors.html#cudaerrorinvalidfilter'],
  ['misaligned address', 'errors.html#cudaerrormisalignedaddress'],
  ['error: texture is not a template', '25-port-references'],
  ['CUDA_LOG_FILE', 'errors.html#getting'],
  ['half pixel offset', '06-texel-centres'],
  ['texel center', 'introduction.html#a-fetch'],
  ['skewed', 'symptoms.html#a-sheared'],
  ['my image is sheared', 'symptoms.html#a-sheared'],
  ['color', '10-three-channels'],
  ['scattered pixels', 'symptoms.html#scattered'],
  ['multiple host threads', 'symptoms.html#right-with-one'],
  ['tex2DLayered returns 0', 'symptoms.html#zeros-from'],
  ['84215045', '05-halo'],
  ['all zeros', 'symptoms.html#all-zeros'],
];

test('a query, as people type it, has its answer among the first five results', () =>
  inBrowser({}, async (page) => {
    const search = await searcher(page);
    const missed = [];
    for (const [query, answer] of queries) {
      const first = (await search(query)).slice(0, 5);
      if (!first.some((address) => address.startsWith(answer))) missed.push(`${query}: ${first}`);
    }
    assert.deepEqual(missed, []);
  }));

test('search finds no fix and no hint', () =>
  inBrowser({}, async (page) => {
    const search = await searcher(page);
    for (const query of ['launch_smooth', 'tex2DLod', 'cudaMemcpy2DArrayToArray', 'halo']) {
      const found = await search(query);
      assert.ok(!found.some((address) => address.startsWith('fixes/')), `${query}: ${found}`);
    }
    // Only the third hint has this word on that page.
    assert.ok(!(await search('cudaMemcpy2DArrayToArray')).join().includes('05-halo'));
  }));
