"""Reading a simulated OLED."""

from PIL import Image

from votive.features.oled.lettering import large, small


def display_quickly(driver, image):
    """Send the bytes that luma's SSD1306 driver does, with Pillow to pack them."""
    pages = image.height // 8
    packed = driver.preprocess(image).transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    driver.command(0x21, 0, image.width - 1, 0x22, 0, pages - 1)
    driver.data(list(b"".join(packed[page::pages] for page in range(pages))))


def columns(bus):
    (width, height), pixels = bus.pixels()
    return tuple(sum(1 << y for y in range(height) if pixels[y * width + x]) for x in range(width))


def shows(bus, strip):
    """Whether these pixels are anywhere on the glass. Lines may share a row, so descenders are left out."""
    glass, rows = columns(bus), 0b11111110 if max(strip) < 1 << 9 else 0b11111111111100
    wanted = [column & rows for column in strip]
    for y in range(-1, 64):
        band = [(column << 1 >> (y + 1)) & rows for column in glass]
        if any(band[x : x + len(wanted)] == wanted for x, column in enumerate(band) if column == wanted[0]):
            return True
    return False


def says(bus, text):
    return shows(bus, small(text)) or shows(bus, large(text))
