"""Mixed precision, where it is faster."""

import torch


def mixed_precision(device: torch.device, runs_bert: bool) -> torch.autocast:
    """Only BERT is large enough to gain, and without native bf16 it would be many times slower."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=native and runs_bert)
