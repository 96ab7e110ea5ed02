import datetime
import decimal
import sys
from pathlib import Path

import pytest

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

TEXTS = ["The crew repaired the damaged boat quickly.", None, "", "She bought a large house."]


@pytest.mark.parametrize("text_type", [pa.string(), pa.large_string(), pa.string_view()], ids=str)
def test_schema_metadata_and_other_columns_are_kept(command, swap, text_type):
    columns = {
        "id": pa.array([1, None, 3, 2**63], pa.uint64()),
        "text": pa.array(TEXTS, text_type),
        "when": pa.array([datetime.datetime(2020, 1, 2)] * 4, pa.timestamp("ns", "Asia/Tokyo")),
        "price": pa.array([decimal.Decimal("1.50")] * 4),
        "tags": pa.array([[{"a": 1}], [], None, [None]]),
        "label": pa.array(["x", "y", "x", None]).dictionary_encode(),
    }
    table = pa.table(columns, metadata={"source": "tests"})
    table = table.cast(table.schema.set(1, table.field("text").with_metadata({"language": "en"})))
    with pq.ParquetWriter("in.parquet", table.schema, compression="zstd") as writer:
        writer.write_table(table, row_group_size=3)
        writer.add_key_value_metadata({"late": "pair"})
    before = pq.read_table("in.parquet")

    assert command("in.parquet", "-o", "out.parquet", "--rate", 0.5).status == 0
    after = pq.read_table("out.parquet")
    assert after.schema.equals(before.schema, check_metadata=True)
    assert after.drop_columns("text").to_pylist() == before.drop_columns("text").to_pylist()
    assert (
        after["text"].to_pylist() == [text and swap.rewrite(text, rate=0.5).text for text in TEXTS] != TEXTS
    )
    metadata = pq.read_metadata("out.parquet")
    assert metadata.metadata[b"late"] == b"pair"
    assert metadata.row_group(0).column(0).compression == "ZSTD"

    command("in.parquet", "-o", "n.parquet", "--rate", 0.5, "-n", 2, "--keep-original")
    rows = pq.read_table("n.parquet").to_pylist()
    assert [row.pop("variant") for row in rows][:5] == [0, 1, 2, 0, 0]
    assert rows[0] == before.to_pylist()[0] == {**rows[2], "text": TEXTS[0]}


def test_pandas_reads_back_its_index_and_categories(command):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {"text": pandas.Categorical(TEXTS)}, index=pandas.Index(list("abcd"), name="key")
    )
    frame.to_parquet("in.parquet")
    command("in.parquet", "-o", "out.parquet", "--rate", 0.5, "-n", 2)
    after = pandas.read_parquet("out.parquet")
    assert list(after.index[:4]) == list("aabc")
    assert after["text"].dtype == "category"
    assert after["text"].iloc[0] != TEXTS[0]


@pytest.mark.parametrize("rows", [0, 1300])
def test_any_number_of_batches(command, rows):
    table = pa.table({"text": pa.array([f"row {i}" for i in range(rows)], pa.string())})
    pq.write_table(table, "in.parquet", row_group_size=700)
    command("in.parquet", "-o", "out.parquet", "--rate", 0)
    assert pq.read_table("out.parquet") == table


def test_errors(refusal, monkeypatch):
    pq.write_table(pa.table({"id": [1], "body": ["a"]}), "in.parquet")
    Path("bad.parquet").write_text("id,text\n")
    assert "'id', 'body'" in refusal("in.parquet", "-o", "out.parquet", "-c", "text")
    assert "holds int64, not text" in refusal("in.parquet", "-o", "out.parquet", "-c", "id")
    assert "-o" in refusal("in.parquet", "-c", "body")
    assert "cannot be read as Parquet" in refusal("bad.parquet", "-o", "out.parquet")
    assert "from a pipe" in refusal("-o", "out.parquet")

    monkeypatch.setitem(sys.modules, "pyarrow", None)
    monkeypatch.delitem(sys.modules, "wordswap.files.formats.parquet")
    monkeypatch.delattr("wordswap.files.formats.parquet")
    assert 'pip install ".[parquet]"' in refusal("in.parquet", "-o", "out.parquet")
