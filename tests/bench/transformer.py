"""A translator of 300 lines, for the benchmark: an encoder, a decoder, a loss and greedy search."""

import math
from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset

PAD, START, END = 0, 1, 2


@dataclass
class Config:
    source_words: int = 120
    target_words: int = 140
    width: int = 64
    heads: int = 4
    key_heads: int = 2
    hidden: int = 128
    layers: int = 6
    longest: int = 64
    dropout: float = 0.1
    smoothing: float = 0.1

    @property
    def head_width(self):
        return self.width // self.heads


def padding_mask(tokens):
    """True where a key may be looked at, as [batch, 1, 1, keys]."""
    return (tokens != PAD)[:, None, None, :]


def causal_mask(length):
    return torch.tril(torch.ones(length, length, dtype=torch.bool))


class RMSNorm(nn.Module):
    def __init__(self, width, eps=1e-6):
        super().__init__()
        self.eps = eps
        self.gain = nn.Parameter(torch.ones(width))

    def forward(self, x):
        mean_square = x.pow(2).mean(dim=-1, keepdim=True)
        return x * torch.rsqrt(mean_square + self.eps) * self.gain


class Sinusoids(nn.Module):
    def __init__(self, config):
        super().__init__()
        positions = torch.arange(config.longest).unsqueeze(1)
        steps = torch.arange(0, config.width, 2)
        rates = torch.exp(steps * (-math.log(10000.0) / config.width))
        table = torch.zeros(config.longest, config.width)
        table[:, 0::2] = torch.sin(positions * rates)
        table[:, 1::2] = torch.cos(positions * rates)
        self.register_buffer("table", table)

    def forward(self, x):
        return x + self.table[: x.size(1)]


class Embedder(nn.Module):
    def __init__(self, config, words):
        super().__init__()
        self.scale = math.sqrt(config.width)
        self.lookup = nn.Embedding(words, config.width, padding_idx=PAD)
        self.positions = Sinusoids(config)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, tokens):
        x = self.lookup(tokens) * self.scale
        return self.dropout(self.positions(x))


class Attention(nn.Module):
    """Several query heads share each key head."""

    def __init__(self, config):
        super().__init__()
        self.heads = config.heads
        self.key_heads = config.key_heads
        self.head_width = config.head_width
        shared = config.key_heads * config.head_width
        self.query = nn.Linear(config.width, config.width, bias=False)
        self.key = nn.Linear(config.width, shared, bias=False)
        self.value = nn.Linear(config.width, shared, bias=False)
        self.out = nn.Linear(config.width, config.width)
        self.dropout = nn.Dropout(config.dropout)

    def split(self, x, heads):
        batch, length, _ = x.shape
        return x.view(batch, length, heads, self.head_width).transpose(1, 2)

    def share(self, x):
        return x.repeat_interleave(self.heads // self.key_heads, dim=1)

    def forward(self, x, memory=None, mask=None):
        memory = x if memory is None else memory
        q = self.split(self.query(x), self.heads)
        k = self.share(self.split(self.key(memory), self.key_heads))
        v = self.share(self.split(self.value(memory), self.key_heads))
        scores = q @ k.transpose(-2, -1) / math.sqrt(self.head_width)
        if mask is not None:
            scores = scores.masked_fill(~mask, float("-inf"))
        weights = self.dropout(scores.softmax(dim=-1))
        mixed = (weights @ v).transpose(1, 2).contiguous()
        return self.out(mixed.view(x.size(0), x.size(1), -1))


class FeedForward(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.up = nn.Linear(config.width, 2 * config.hidden)
        self.down = nn.Linear(config.hidden, config.width)

    def forward(self, x):
        gate, value = self.up(x).chunk(2, dim=-1)
        return self.down(F.silu(gate) * value)


class Residual(nn.Module):
    def __init__(self, config, inner):
        super().__init__()
        self.norm = RMSNorm(config.width)
        self.inner = inner

    def forward(self, x, **options):
        return x + self.inner(self.norm(x), **options)


class EncoderLayer(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.attend = Residual(config, Attention(config))
        self.feed = Residual(config, FeedForward(config))

    def forward(self, x, mask):
        x = self.attend(x, mask=mask)
        return self.feed(x)


class DecoderLayer(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.attend = Residual(config, Attention(config))
        self.consult = Residual(config, Attention(config))
        self.feed = Residual(config, FeedForward(config))

    def forward(self, x, memory, own_mask, memory_mask):
        x = self.attend(x, mask=own_mask)
        x = self.consult(x, memory=memory, mask=memory_mask)
        return self.feed(x)


class Encoder(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.embed = Embedder(config, config.source_words)
        self.layers = nn.ModuleList(EncoderLayer(config) for _ in range(config.layers))
        self.norm = nn.LayerNorm(config.width)

    def forward(self, source):
        mask = padding_mask(source)
        x = self.embed(source)
        for layer in self.layers:
            x = layer(x, mask)
        return self.norm(x), mask


class Decoder(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.embed = Embedder(config, config.target_words)
        self.layers = nn.ModuleList(DecoderLayer(config) for _ in range(config.layers))
        self.norm = nn.LayerNorm(config.width)

    def forward(self, target, memory, memory_mask):
        own_mask = padding_mask(target) & causal_mask(target.size(1))
        x = self.embed(target)
        for layer in self.layers:
            x = layer(x, memory, own_mask, memory_mask)
        return self.norm(x)


class Translator(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.encoder = Encoder(config)
        self.decoder = Decoder(config)
        self.head = nn.Linear(config.width, config.target_words, bias=False)
        self.head.weight = self.decoder.embed.lookup.weight
        for parameter in self.parameters():
            if parameter.dim() > 1:
                nn.init.xavier_uniform_(parameter)

    def forward(self, source, target):
        memory, mask = self.encoder(source)
        return self.head(self.decoder(target, memory, mask))

    @torch.no_grad()
    def next_word(self, source, so_far):
        logits = self(source, so_far)[:, -1]
        best = logits.argmax(dim=-1, keepdim=True)
        return torch.cat([so_far, best], dim=1)


class SmoothedLoss(nn.Module):
    def __init__(self, config):
        super().__init__()
        self.words = config.target_words
        self.smoothing = config.smoothing

    def forward(self, logits, target):
        log_chances = F.log_softmax(logits.reshape(-1, self.words), dim=-1)
        wanted = target.reshape(-1)
        spread = torch.full_like(log_chances, self.smoothing / (self.words - 1))
        spread.scatter_(1, wanted.unsqueeze(1), 1 - self.smoothing)
        losses = -(spread * log_chances).sum(dim=1)
        counted = (wanted != PAD).float()
        return (losses * counted).sum() / counted.sum()


class Schedule:
    """Warms up, and then falls with the root of the step."""

    def __init__(self, optimizer, width, warmup=400):
        self.optimizer = optimizer
        self.width = width
        self.warmup = warmup
        self.steps = 0

    def rate(self):
        return self.width**-0.5 * min(self.steps**-0.5, self.steps * self.warmup**-1.5)

    def step(self):
        self.steps += 1
        for group in self.optimizer.param_groups:
            group["lr"] = self.rate()
        self.optimizer.step()
        self.optimizer.zero_grad()


def sentences(count, length, words):
    body = torch.randint(END + 1, words, (count, length - 2))
    start = torch.full((count, 1), START)
    end = torch.full((count, 1), END)
    return torch.cat([start, body, end], dim=1)


def make_loader(config, count=8, batch_size=8):
    source = sentences(count, 12, config.source_words)
    target = sentences(count, 10, config.target_words)
    return DataLoader(TensorDataset(source, target), batch_size=batch_size, shuffle=True)


def accuracy(logits, target):
    counted = target != PAD
    right = (logits.argmax(dim=-1) == target) & counted
    return right.sum().item() / counted.sum().item()


def train(model, loader, criterion, schedule):
    model.train()
    total = 0.0
    for source, target in loader:
        logits = model(source, target[:, :-1])
        loss = criterion(logits, target[:, 1:])
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        schedule.step()
        total += loss.item()
        print(f"loss {loss.item():.3f}, accuracy {accuracy(logits, target[:, 1:]):.1%}")
    return total / len(loader)


def count_parameters(model):
    return sum(each.numel() for each in model.parameters())


def main():
    torch.manual_seed(0)
    config = Config()
    model = Translator(config)
    print(count_parameters(model), "parameters")

    optimizer = torch.optim.Adam(model.parameters(), betas=(0.9, 0.98))
    schedule = Schedule(optimizer, config.width)
    train(model, make_loader(config), SmoothedLoss(config), schedule)

    model.eval()
    source = sentences(2, 12, config.source_words)
    words = model.next_word(source, torch.full((2, 1), START))
    print(words.tolist())


if __name__ == "__main__":
    main()
