export const EXAMPLES: Record<string, string> = {
  "A silently wrong loss": `x: float32[batch, 8]
target: float32[batch]
w = tf.Variable(tf.random.normal([8, 1]))
b = tf.Variable(tf.zeros([1]))

pred = x @ w + b
error = pred - target
loss = tf.reduce_mean(tf.square(error))
`,
  "A PyTorch model": `class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(1, 32, 3, padding=1)
        self.fc = nn.Linear(1050, 10)

    def forward(self, x):
        x = F.max_pool2d(self.conv(x), 2)
        return self.fc(x.flatten(1))

images = torch.randn(8, 1, 28, 28)
logits = Net()(images)
`,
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
};
