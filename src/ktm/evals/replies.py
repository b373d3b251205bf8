"""Asking the model, and what became of its reply."""

from inspect_ai.model import ModelName, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver

from ktm.evals.tasks import registered


@solver(name=registered("reply"))
def reply() -> Solver:
    """Inspect's `generate`, which also counts the replies in the sample's store."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state = await (_mock_reply if _is_plain_mock() else generate)(state)
        stop = state.output.stop_reason if state.output.choices else "unknown"
        count(state, replies=1, stops_known=stop != "unknown", cut_off=stop in ("max_tokens", "model_length"))
        return state

    return solve


def count(state: TaskState, **counts: int) -> None:
    for name, more in counts.items():
        state.store.set(name, state.store.get(name, 0) + more)


def counted(state: TaskState, *names: str) -> dict[str, float]:
    return {name: state.store.get(name, 0) for name in ("replies", "stops_known", "cut_off", *names)}


def _is_plain_mock() -> bool:
    return ModelName(get_model()).api == "mockllm" and get_model().model_args.get("custom_outputs") is None


async def _mock_reply(state: TaskState) -> TaskState:
    """The mock's usual reply. Unless it is given one with `usage`, it downloads a tokenizer to count the prompt."""
    output = ModelOutput.from_content("mockllm", "Default output from mockllm/model")
    output.usage = ModelUsage()
    state.output = await get_model(str(get_model()), custom_outputs=[output]).generate(state.messages)
    state.messages.append(state.output.message)
    return state
