"""What the tests share: private servers, a protocol client and bots. tests/conftest.py has the fixtures."""
