"""Proofs that machine code meets its contracts. These are the names that contracts use."""

from mupq.prove.contracts import Buffer, Call, Contract, kernel, operation
from mupq.prove.forms import Value
from mupq.prove.layouts import (
    BYTES,
    I8,
    I16,
    I32,
    POINTERS,
    U8,
    U16,
    U32,
    WORDS,
    Layout,
    Planes,
    packed,
)
from mupq.prove.lemmas import lemma, reduced_from
from mupq.prove.terms import gather, is_zero, less, select

__all__ = [
    "BYTES",
    "I8",
    "I16",
    "I32",
    "POINTERS",
    "U8",
    "U16",
    "U32",
    "WORDS",
    "Buffer",
    "Call",
    "Contract",
    "Layout",
    "Planes",
    "Value",
    "gather",
    "is_zero",
    "kernel",
    "lemma",
    "less",
    "operation",
    "packed",
    "reduced_from",
    "select",
]
