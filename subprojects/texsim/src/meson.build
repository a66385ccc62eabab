runtime_arguments = ['-fno-semantic-interposition']
if get_option('b_sanitize') != 'none'
  runtime_arguments += '-DTEXSIM_SANITIZED'
endif

# What runs for every thread, fetch, load or store.
texsim_hot = static_library(
  'texsim_hot',
  ['block.cpp', 'edge_checks.cpp', 'fetch.cpp', 'fetch_checks.cpp', 'half.cpp', 'hooks.cpp', 'races.cpp', 'shadow.cpp', 'surfaces.cpp'],
  include_directories: texsim_include,
  cpp_args: runtime_arguments,
  pic: true,
  override_options: quick + ['optimization=2'],
)

runtime_sources = files(
  'access.cpp',
  'allocation.cpp',
  'arena.cpp',
  'arrays.cpp',
  'binding.cpp',
  'copies.cpp',
  'counting.cpp',
  'driver_contexts.cpp',
  'driver_memory.cpp',
  'driver_textures.cpp',
  'endings.cpp',
  'errors.cpp',
  'faults.cpp',
  'findings.cpp',
  'grid.cpp',
  'handle_checks.cpp',
  'host_access.cpp',
  'host_blocks.cpp',
  'host_threads.cpp',
  'image.cpp',
  'launch.cpp',
  'library_calls.cpp',
  'lifetime.cpp',
  'lines.cpp',
  'locals.cpp',
  'memory.cpp',
  'object_checks.cpp',
  'objects.cpp',
  'occupancy.cpp',
  'pages.cpp',
  'printed.cpp',
  'properties.cpp',
  'queue.cpp',
  'reach.cpp',
  'regions.cpp',
  'rounding.cpp',
  'signals.cpp',
  'streams.cpp',
  'thrust_calls.cpp',
  'transfer.cpp',
  'uses.cpp',
)
