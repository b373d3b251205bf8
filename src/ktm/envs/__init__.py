"""The numbers that the PettingZoo and OpenSpiel adapters share. The adapters are imported by name."""

from ktm.envs.numbering import ACTIONS, action_mask, action_of, move_of
from ktm.envs.observing import OBSERVATION_SIZE, observation

__all__ = ["ACTIONS", "OBSERVATION_SIZE", "action_mask", "action_of", "move_of", "observation"]
