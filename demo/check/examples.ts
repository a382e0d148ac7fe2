export const PYTORCH_EXAMPLE = `import torch
from torch import nn
import torch.nn.functional as F

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 32, 3, padding=1)
        self.fc = nn.Linear(1050, 10)

    def forward(self, x):
        x = F.max_pool2d(self.conv(x), 2)
        return self.fc(x.flatten(1))

model = Net()
images = torch.randn(8, 1, 28, 28)
logits = model(images)
print(logits.shape)
`;

export const TENSORFLOW_EXAMPLE = `x: float32[batch, 8]
target: float32[batch]
w = tf.Variable(tf.random.normal([8, 1]))
b = tf.Variable(tf.zeros([1]))

pred = x @ w + b
error = pred - target
loss = tf.reduce_mean(tf.square(error))
`;

/** By library, and then by title. */
export const EXAMPLES: Record<string, Record<string, string>> = {
  PyTorch: {
    "A PyTorch model": PYTORCH_EXAMPLE,
    "Attention with a mask": `import torch
from torch import nn

class Attention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        self.heads = heads
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)

    def forward(self, x, keep):
        b, t, d = x.shape
        qkv = self.qkv(x).view(b, t, 3, self.heads, -1)
        q, k, v = qkv.permute(2, 0, 3, 1, 4)
        scores = q @ k.transpose(-1, -2)
        scores = scores.masked_fill(~keep, -1e9)
        y = scores.softmax(-1) @ v
        return self.out(y.transpose(1, 2).flatten(2))

x: float32[batch, seq, 64]
keep: bool[batch, 1, seq]
y = Attention(64, heads=4)(x, keep)
`,
  },
  Keras: {
    "A Keras classifier": `import keras
from keras import layers

(images, labels), _ = keras.datasets.mnist.load_data()
images = images[..., None].astype("float32") / 255

model = keras.Sequential([
    keras.Input((28, 28, 1)),
    layers.Conv2D(32, 3, activation="relu"),
    layers.MaxPooling2D(),
    layers.Flatten(),
    layers.Dense(10, activation="softmax"),
])
model.compile("adam", loss="categorical_crossentropy")
model.fit(images, labels, batch_size=128)
`,
  },
  NumPy: {
    "Standardizing rows": `import numpy as np

def standardize(rows):
    mean = rows.mean(axis=1)
    spread = rows.std(axis=1, keepdims=True)
    return (rows - mean) / spread

samples = np.random.rand(200, 16)
scores = standardize(samples)
print(scores.shape)
`,
  },
  TensorFlow: {
    "A silently wrong loss": TENSORFLOW_EXAMPLE,
    Attention: `x: float32[batch, seq, 64]
keep: bool[batch, seq]
w: float32[64, 192]

q, k, v = tf.split(x @ w, 3, axis=-1)
scores = tf.matmul(q, k, transpose_b=True) / 8.0
mask = keep[:, None, :]
weights = tf.nn.softmax(tf.where(mask, scores, -1e9))
context = weights @ v
tokens = tf.reshape(context, [-1, 64])
`,
    "A conv net": `images: float32[batch, 28, 28, 1]
kernel: float32[3, 3, 1, 8]
dense: float32[1568, 10]

# "VALID" trims the border. Try "SAME".
x = tf.nn.conv2d(images, kernel, 1, "VALID")
x = tf.nn.max_pool2d(tf.nn.relu(x), 2, 2, "VALID")
flat = tf.reshape(x, [batch, -1])
logits = flat @ dense
`,
  },
};

/** By title. */
export const SOURCES: ReadonlyMap<string, string> = new Map(
  Object.values(EXAMPLES).flatMap(Object.entries<string>),
);
