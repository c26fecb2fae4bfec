"""Threads, forks and Ctrl-C."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

import parand

LARGE = 1 << 21
SHARED = parand.default_rng(1)

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@pytest.mark.parametrize(("n", "calls"), [(3, 2000), (9 * 10**6, 3)])
def test_threads_get_whole_runs_of_one_sequence(n, calls):
    rng = parand.default_rng(1)
    with ThreadPoolExecutor(3) as pool:
        got = list(pool.map(lambda _: hash(rng.bits(n).tobytes()), range(calls)))
    assert sorted(got) == sorted(hash(run.tobytes()) for run in parand.default_rng(1).bits((calls, n)))


def test_python_runs_during_a_fill():
    out = np.zeros(6 * 10**7, np.float32)
    filler = threading.Thread(target=lambda: parand.default_rng(1, threads=1).vonmises(0, 4, out=out))
    filler.start()
    while not out[0]:
        pass
    assert not out[-1]
    filler.join()


def test_ctrl_c_stops_a_long_fill_and_moves_nothing():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    rng, out = parand.default_rng(1, threads=1), np.zeros(10**8, np.float32)

    def interrupt():
        while not out[0]:
            pass
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        rng.vonmises(0, 4, out=out)
    assert not out[-1] and rng.position == 0


def from_child(index):
    return SHARED.split(index).gamma(2.5, size=LARGE).sum()


def from_inherited(_):
    return SHARED.gamma(2.5, size=LARGE).sum(), np.random.Generator(SHARED).random(), parand.default_rng().random()


@pytest.fixture
def busy():
    """Keeps another thread inside the library."""
    done, rng = threading.Event(), parand.default_rng(2)

    def work():
        while not done.is_set():
            rng.normal(size=LARGE)

    thread = threading.Thread(target=work)
    thread.start()
    yield
    done.set()
    thread.join()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_pools(busy, method):
    want = [from_child(i) for i in range(4)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(from_child, range(4)).get(120) == want


def test_a_fork_continues_where_its_parent_is(busy):
    np.random.Generator(SHARED).random()
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        first, second = pool.map_async(from_inherited, range(2), 1).get(120)
    assert first[:2] == second[:2] == from_inherited(None)[:2]
    assert first[2] != second[2]


class Noise(torch.utils.data.Dataset):
    def __len__(self):
        return 6

    def __getitem__(self, index):
        return SHARED.split(index).normal(out=torch.empty(LARGE))[-9:].clone()


def test_data_loader(busy):
    want = torch.stack([Noise()[i] for i in range(6)])
    loader = torch.utils.data.DataLoader(Noise(), batch_size=2, num_workers=2, multiprocessing_context="fork", timeout=120)
    for _ in range(2):
        assert torch.equal(torch.cat(list(loader)), want)
