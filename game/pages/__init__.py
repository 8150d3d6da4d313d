"""Works out what each page shows. It sees no request, and writes nothing."""
