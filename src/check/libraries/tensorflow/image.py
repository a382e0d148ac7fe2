"""`tf.image`."""

import tensorflow as tf
from _checker import unmodelled
from _tensors import (
    differ,
    dims,
    make,
    mismatch,
    require_dtype,
    require_rank,
    resized,
    sizes_of,
    slide,
)


class ResizeMethod:
    BILINEAR = "bilinear"
    BICUBIC = "bicubic"
    AREA = "area"
    NEAREST_NEIGHBOR = "nearest"


def _images(image):
    image = tf.convert_to_tensor(image)
    require_rank(image, 3, 4)
    return image


def resize_with_crop_or_pad(image, target_height, target_width):
    return resized(resized(_images(image), -3, target_height), -2, target_width)


def resize(images, size, method="bilinear", preserve_aspect_ratio=False, antialias=False):
    if differ(len(sizes_of(size)), 2):
        mismatch("takes a height and a width, not {}", sizes_of(size))
    require_dtype(images, "real numbers")
    if preserve_aspect_ratio:
        return unmodelled()
    result = resize_with_crop_or_pad(images, *sizes_of(size))
    return result if method == "nearest" else make(result, dtype=tf.float32)


def extract_patches(images, sizes, strides, rates, padding):
    require_rank(images, 4, 4)
    margin = None if padding == "SAME" else 0
    slid = slide(tf.identity(images), 2, sizes[1:3], strides[1:3], margin, rates[1:3], None, 1)
    return resized(slid, -1, sizes[1] * sizes[2] * dims(images)[-1])


def random_crop(value, size, seed=None):
    return make(tf.convert_to_tensor(value), size)


def rot90(image, k=1):
    *batch, height, width, channels = dims(_images(image))
    return make(
        _images(image), [*batch, *((width, height) if k % 2 else (height, width)), channels]
    )


def convert_image_dtype(image, dtype, saturate=False):
    return tf.cast(image, dtype)


def rgb_to_grayscale(images):
    return resized(tf.convert_to_tensor(images), -1, 1)


def grayscale_to_rgb(images):
    return resized(tf.convert_to_tensor(images), -1, 3)


def flip_left_right(image, *options, **more):
    return make(_images(image))


def per_image_standardization(image):
    return tf.cast(image, tf.float32)


flip_up_down = random_flip_left_right = random_flip_up_down = flip_left_right


def adjust_brightness(image, *options, **more):
    return make(tf.convert_to_tensor(image))


adjust_contrast = adjust_saturation = adjust_hue = adjust_brightness
random_brightness = random_contrast = random_saturation = random_hue = adjust_brightness
