"""`gymnasium`, whose spaces are those of `gym`."""

import gym

spaces = gym.spaces
