// The calls of libpng that the chapters and the checks make. No package has it for WebAssembly, so
// the pixels are stored as they are, which a browser reads just as well.
#include <png.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>

namespace {

std::string big_endian(uint32_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

std::string chunk(const std::string& type, const std::string& data) {
  uint32_t crc = ~0U;
  for (const unsigned char byte : type + data) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
  }
  return big_endian(data.size()) + type + data + big_endian(~crc);
}

// RFC 1950, round the stored blocks of RFC 1951.
std::string as_zlib(const std::string& bytes) {
  std::string stream = "\x78\x01";
  for (size_t at = 0; at < bytes.size(); at += 0xffff) {
    const size_t size = std::min<size_t>(bytes.size() - at, 0xffff);
    for (const size_t byte :
         {size_t{at + size == bytes.size()}, size, size >> 8, ~size, ~size >> 8})
      stream += static_cast<char>(byte);
    stream.append(bytes, at, size);
  }
  uint32_t low = 1, high = 0;
  for (const unsigned char byte : bytes) high = (high + (low = (low + byte) % 65521)) % 65521;
  return stream + big_endian(high << 16 | low);
}

// Of packed rows of grey or RGB bytes.
std::string encoded(const png_image& image, const void* pixels) {
  const size_t row_bytes = PNG_IMAGE_ROW_STRIDE(image);
  std::string rows;
  for (size_t y = 0; y < image.height; ++y)
    rows.append(1, 0).append(static_cast<const char*>(pixels) + y * row_bytes, row_bytes);
  const char colour_type = image.format == PNG_FORMAT_RGB ? 2 : 0;
  return "\x89PNG\r\n\x1a\n" +
         chunk("IHDR", big_endian(image.width) + big_endian(image.height) +
                           std::string{8, colour_type, 0, 0, 0}) +
         chunk("IDAT", as_zlib(rows)) + chunk("IEND", "");
}

int refuse(png_image* image, const char* why) {
  std::strncpy(image->message, why, sizeof image->message - 1);
  return 0;
}

}  // namespace

int png_image_write_to_memory(png_image* image, void* memory, png_alloc_size_t* bytes, int,
                              const void* pixels, png_int_32, const void*) {
  const std::string file = encoded(*image, pixels);
  if (file.size() > *bytes) return refuse(image, "there is no room for the picture");
  *bytes = file.copy(static_cast<char*>(memory), file.size());
  return 1;
}

int png_image_write_to_file(png_image* image, const char* path, int, const void* pixels, png_int_32,
                            const void*) {
  if (image->format != PNG_FORMAT_RGB && image->format != PNG_FORMAT_GRAY)
    return refuse(image, "a browser writes only grey and RGB pictures");
  return std::ofstream(path) << encoded(*image, pixels) ? 1 : refuse(image, "it cannot be written");
}

int png_image_begin_read_from_file(png_image* image, const char*) {
  return refuse(image, "a program in a browser has no files of yours");
}
int png_image_finish_read(png_image*, const png_color*, void*, png_int_32, void*) { return 0; }
void png_image_free(png_image*) {}
