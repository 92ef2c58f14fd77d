"""The MCP server, through the SDK's own client over standard input and output."""

import json
import os

from mcp import Client, StdioServerParameters

from tests.helpers import COMMAND
from tests.tui.driving import in_loop


def connect(root):
    return Client(
        StdioServerParameters(command=COMMAND[0], args=["mcp"], cwd=root, env=dict(os.environ))
    )


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return json.loads(result.content[0].text)


@in_loop
async def test_an_agent_checks_relays_an_answer_records_and_reads(project):
    async with connect(project) as client:
        tools = (await client.list_tools()).tools
        assert all(0 < len(tool.description) < 500 for tool in tools)

        plan = {"strategy": "estimation", "tags": ["tail", "monotone", "integral-test"]}
        checked = await call(
            client, "check_dead_end", about="Bound the tail by an integral", **plan
        )
        asked = checked["question"]
        assert (checked["verdict"], asked["decision"]) == ("repeat", "pending")
        await call(client, "record_answer", id=asked["id"], decision="proceed")
        assert (await call(client, "get_answer", id=asked["id"]))["via"] == "mcp"

        texts = {"title": "Again", "what_tried": "w" * 50_000, "reasoning": "r", "insight": "i"}
        added = await call(
            client,
            "add_entry",
            category="PROOF",
            outcome="IN_PROGRESS",
            retry_of="PROOF-001",
            **plan,
            **texts,
        )
        assert added["id"] == "PROOF-003" and len(added["what_tried"]) < 9000
        await call(
            client, "resolve_entry", id="PROOF-003", outcome="FAILED", reasoning="r", insight="j"
        )
        assert (await call(client, "add_note", title="t", content="c", insight="i"))[
            "id"
        ] == "NOTE-002"
        listed = await call(client, "read_journal", filter="outcome:failed", limit=1)
        assert (listed["total"], [e["insight"] for e in listed["entries"]]) == (2, ["j"])

        refused = await client.call_tool("check_dead_end", {"strategy": "inductoin"})
        assert refused.is_error and "Did you mean induction?" in refused.content[0].text
