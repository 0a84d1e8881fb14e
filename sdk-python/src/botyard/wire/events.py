"""An event's data travels as JSON inside a string, so a test checks these types against real events."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypedDict

from .generated import BotFile, EventType


@dataclass(frozen=True)
class Event:
    """An event, whichever way it came."""

    id: str
    bot_id: str
    type: EventType
    data: Any


@dataclass(frozen=True)
class Place:
    conversation_id: str
    thread_id: str = ""
    # The message that the bot is answering.
    trigger_message_id: str = ""


def place_of(event: Event) -> Place:
    trigger = event.data["message_id"] if event.type == "MESSAGE_CREATED" else ""
    return Place(event.data["conversation_id"], event.data.get("thread_id", ""), trigger)


class ConversationContext(TypedDict):
    conversation_id: str
    type: Literal["chat", "thread"]
    scope: Literal["dm", "public", "private"]
    is_direct: bool
    is_public: bool


class Message(TypedDict):
    message_id: str
    conversation_id: str
    conversation_type: Literal["dm", "group"]
    thread_id: str
    parent_message_id: str
    author_id: str
    author_name: str
    author_type: Literal["user", "bot"]
    text: str
    # Set on text that was posted from outside, under the author's name.
    via: NotRequired[Literal["webhook", "mcp", "guest", "forward"]]
    msg_index: int
    sent_at: str
    mentions: list[str]
    attachments: list[BotFile]
    conversation_context: ConversationContext


class Act(TypedDict):
    conversation_id: str
    # Who acted.
    user_id: str


class MessageDeletion(Act):
    message_id: str
    msg_index: int


class Reaction(Act):
    message_id: str
    emoji: str


class MemberChange(Act):
    member_id: str
    member_type: Literal["user", "bot"]


class Interaction(Act):
    interaction_id: str
    type: Literal["button.click", "select.change", "modal.submit"]
    action_id: str
    value: str
    callback_id: str
    values: dict[str, str | bool]
    message_id: str
    expires_at: str


class Command(Act):
    trigger_id: str
    command: str
    text: str
    thread_id: str
    expires_at: str


class Review(Act):
    widget_id: str
    status: Literal["accepted", "rejected", "closed"]
    sequence: int
    comment: str


class DueRoutine(Act):
    routine_id: str
    name: str
    prompt: str
    due_at: str


class RunStop(Act):
    run_id: str
    status: Literal["cancelled", "expired"]
    sequence: int


class Decision(Act):
    approval_id: str
    agent_run_id: str
    status: Literal["approved", "denied", "expired"]
    comment: str
