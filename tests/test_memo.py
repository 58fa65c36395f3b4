from concurrent.futures import ThreadPoolExecutor
from weakref import ref

from campaign.memo import remembered, remembered_of


class Subject:
    pass


def test_only_the_latest_results_are_kept():
    made = remembered(2)(lambda number: Subject())
    first = made(1)
    assert made(1) is first
    made(2), made(3)
    assert made(1) is not first


def test_threads_never_share_a_result():
    subject = Subject()
    for remember in (remembered, remembered_of):
        made = remember(8)(lambda subject: Subject())
        with ThreadPoolExecutor(1) as pool:
            theirs = pool.submit(made, subject).result()
        assert made(subject) is made(subject) is not theirs


def test_a_subject_is_not_kept_alive_or_taken_for_the_next():
    made, subject = remembered_of(8)(lambda subject: Subject()), Subject()
    result, watch = made(subject), ref(subject)
    del subject
    assert watch() is None
    assert made(Subject()) is not result
