"""Micro-worlds written as sentences, searched by native code."""
