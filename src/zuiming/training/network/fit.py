"""Train any network recipe into a model folder."""

import hashlib

import msgspec
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs

from zuiming.models.folder import Manifest
from zuiming.models.network import save
from zuiming.progress import SILENT
from zuiming.training.job import Job
from zuiming.training.network.judging import THRESHOLD, best_temperature, logits_of
from zuiming.training.network.loop import Trainer
from zuiming.training.network.prepare import prepare
from zuiming.training.network.settings import Settings

HISTORY = "history.json"


def fit(job: Job) -> Manifest:
    settings = job.recipe.settings_as(Settings)
    # BERT's pooler, for one, gets no gradient.
    parallel = DistributedDataParallelKwargs(find_unused_parameters=True)
    accelerator = Accelerator(cpu=not torch.cuda.is_available(), kwargs_handlers=[parallel])
    progress = job.progress if accelerator.is_main_process else SILENT
    torch.backends.cuda.enable_cudnn_sdp(False)  # it compiles a kernel for each length of text
    torch.backends.cuda.matmul.allow_tf32 = True
    torch.manual_seed(job.recipe.seed)
    reader, plan, network, course, counts = prepare(job, settings, accelerator.device, progress)

    history = []
    if settings.network != "svm":
        run = hashlib.sha256(msgspec.json.encode((job.recipe, job.data_hash), order="sorted")).hexdigest()[:32]
        history = Trainer(network, course, accelerator, job.checkpoints / f"run-{run}.safetensors").run(progress)
    accelerator.end_training()
    if not accelerator.is_main_process:
        raise SystemExit(0)  # the first process alone writes the model

    logits = logits_of(network, course.dev, settings)
    network.temperature.copy_(best_temperature(logits, course.dev.columns["targets"], settings.multi_label))
    save(job.folder, reader, plan, network)
    (job.folder / HISTORY).write_bytes(msgspec.json.encode(history))
    return Manifest(
        backend="network",
        task=job.recipe.task,
        labels=course.labels,
        label_counts=counts,
        thresholds=[THRESHOLD] * len(counts),
    )
