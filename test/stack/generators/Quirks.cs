// Prints what NSwag's client does in each case that the docs warn of, and what their advice gives instead.
using System.Text.Json;
using Trash;

var http = new HttpClient();
http.DefaultRequestHeaders.Add("X-API-Key", args[1]);
var api = new Client(http) { BaseUrl = args[0] };
var (waiting, finished) = (args[2], args[3]);

async Task<string> Thrown(Func<Task> call)
{
    try { await call(); }
    catch (ApiException<Problem> refusal) { return refusal.Result.Code; }
    catch (Exception error) { return error.GetType().Name; }
    return "nothing";
}

Task<SummaryPage> InRoom(string key) =>
    api.ListGamesAsync(null, null, null, null, null, new Dictionary<string, string> { [key] = "8" });

Console.WriteLine(JsonSerializer.Serialize(new
{
    nullBody = await Thrown(() => api.GetJoinCodeAsync(waiting, null, null)),
    emptyBody = (await api.GetJoinCodeAsync(waiting, null, new())).Code,
    bareKey = await Thrown(() => InRoom("room")),
    wholeKey = (await InRoom("metadata.room")).Games.Select(game => game.Id),
    stream = await Thrown(() => api.StreamEventsAsync(finished, 0, null)),
    polled = (await api.ListEventsAsync(finished, after: 0, limit: null, wait: 1)).Events.Select(one => one.Type),
}));
